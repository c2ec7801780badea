import json
import os
from pathlib import Path

from django.conf import settings
from django.core.management.base import BaseCommand

from news.models import Article


class Command(BaseCommand):
    help = "Loads test articles from the file in NEWS_SITEMAP_ARTICLES, or else from articles.json."

    def handle(self, *args, **options):
        path = Path(os.environ.get("NEWS_SITEMAP_ARTICLES") or settings.BASE_DIR / "articles.json")
        for article in json.loads(path.read_bytes()):
            fields = {name: article[name] for name in ("title", "published", "modified")}
            Article.objects.update_or_create(slug=article["slug"], defaults=fields)
