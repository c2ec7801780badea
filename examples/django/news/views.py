import os
from datetime import datetime, timedelta

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from .models import Article


def home(request):
    return render(request, "news/home.html", {"articles": Article.objects.all()[:20]})


def article(request, slug):
    return render(request, "news/article.html", {"article": get_object_or_404(Article, slug=slug)})


def news_sitemap(request):
    # Google wants the last two days only. SITE_NOW pins the clock.
    pinned = os.environ.get("SITE_NOW")
    now = datetime.fromisoformat(pinned) if pinned else timezone.now()
    articles = Article.objects.filter(published__gt=now - timedelta(days=2))
    return render(request, "news/news_sitemap.xml", {"articles": articles}, content_type="application/xml")


def robots(request):
    sitemap = request.build_absolute_uri("/news-sitemap.xml")
    return HttpResponse(f"User-agent: *\nAllow: /\nSitemap: {sitemap}\n", content_type="text/plain")
