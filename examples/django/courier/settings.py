from pathlib import Path

BASE_DIR = Path(__file__).resolve().parent.parent

SECRET_KEY = "this example signs nothing"
# The gate asks a server that it started at 127.0.0.1.
ALLOWED_HOSTS = ["news.example.org", "127.0.0.1"]
ROOT_URLCONF = "courier.urls"
INSTALLED_APPS = ["news"]
MIDDLEWARE = ["django.middleware.security.SecurityMiddleware", "django.middleware.common.CommonMiddleware"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]
# Each copy of this folder has a database of its own.
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": BASE_DIR / "db.sqlite3"}}
TIME_ZONE = "Europe/Helsinki"
