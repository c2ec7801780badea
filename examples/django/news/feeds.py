from django.contrib.syndication.views import Feed

from .models import Article


class LatestArticles(Feed):
    title = "The Example Courier"
    description = "The latest articles"
    link = "/"

    def items(self):
        return Article.objects.all()[:20]

    def item_title(self, article):
        return article.title

    def item_description(self, article):
        return ""

    def item_pubdate(self, article):
        return article.published
