rules:
  unpinned-uses:
    config:
      # The recipes name actions by tag, because a commit hash in the docs would go stale.
      policies:
        "actions/*": ref-pin
        "github/codeql-action/*": ref-pin
        "google-github-actions/auth": ref-pin
        "OWNER/news-sitemap-gate": ref-pin
