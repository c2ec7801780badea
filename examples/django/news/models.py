from django.db import models
from django.urls import reverse


class Article(models.Model):
    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    published = models.DateTimeField()
    modified = models.DateTimeField()

    class Meta:
        ordering = ["-published"]

    def get_absolute_url(self):
        return reverse("article", args=[self.slug])
