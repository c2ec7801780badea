from django.urls import path

from news import views
from news.feeds import LatestArticles

urlpatterns = [
    path("", views.home),
    path("articles/<slug:slug>/", views.article, name="article"),
    path("feed/", LatestArticles(), name="feed"),
    path("news-sitemap.xml", views.news_sitemap),
    path("robots.txt", views.robots),
]
