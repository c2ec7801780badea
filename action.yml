# Written by `npm run docs` from src/config/options.ts.
name: News sitemap gate
description: Finds Google News sitemaps, validates them, and fails the job when they are broken.
branding:
  icon: map
  color: blue
inputs:
  sitemaps:
    description: Files, folders, globs, sitemap URLs or site URLs to check. Without any, the workspace is searched. One a line.
  exclude:
    description: Globs to leave out of a search, relative to the workspace. One a line.
  site:
    description: Your site's public address, which each `<loc>` must use, such as `https://www.example.com`. One a line.
  publication-name:
    description: The exact names allowed in `<news:name>`. One a line.
  min-articles:
    description: "Fewer articles than this, over all sitemaps, is an error. Default: 0."
  rules:
    description: "A rule's severity, as `rule-id: level` or `rule-id=level`. The levels are `off`, `notice`, `warning` and `error`. One a line."
  fail-on:
    description: "The lowest severity that fails the check: `error`, `warning` or `never`. Default: error."
  now:
    description: Judge dates as if it were this time, such as `2026-03-10T12:00:00Z`.
  headers:
    description: "A request header, as `Name: value`. It goes only to the origin of a URL in `sitemaps`, or to the started server. A value of 8 or more characters is masked in all output, except in standard headers that hold no secret, such as `User-Agent`. In a workflow, take it from `secrets`: the runner prints inputs before the gate starts. One a line."
  allow-hosts:
    description: Another `host` or `host:port` that links and redirects may lead to. One a line.
  timeout:
    description: Seconds for one request, its body included.
    default: "30"
  wait:
    description: Seconds to wait for a site that is still starting. The gate tries again, also after a 404, until robots.txt and the news sitemaps answer.
    default: "0"
  baseline:
    description: "The version before the change: a folder, a file, a sitemap URL or a site URL. Faults that it has too do not block."
  check-articles:
    description: How many article pages to compare with the sitemap. The default is 20, if the site has pages. `0` reads none. If you give a number, every absent page is an error.
  start:
    description: A shell command that serves the site, with `PORT` set. The gate runs it, checks the server and stops it. An item of `sitemaps` that begins with `/` is then a path on it.
  rehearse:
    description: A shell command that builds or seeds the site. The gate runs it on a copy of the workspace with test articles, and checks that copy. It must never deploy, or touch a production database.
  max-age:
    description: It is an error if the newest article is older than this many hours, or if there is none.
  search-console-token:
    description: An OAuth access token with the `webmasters.readonly` scope. On production, the gate then asks Search Console about the sitemaps and the newest articles.
  ignore:
    description: Turns a rule off for the articles or files that match a glob, as `rule-id GLOB`. One a line.
  config:
    description: A YAML file of options. Without it, `news-sitemap-gate.yml` or `.yaml` is read if it is there.
  report-file:
    description: A file for the report. `.sarif` gives SARIF, `.xml` JUnit, and any other ending JSON. Missing folders are created. One a line.
  comment:
    description: "When to comment on the pull request: `auto`, `always` or `never`. `auto` creates the comment only for errors or warnings, and always updates it."
    default: auto
  comment-key:
    description: Give each job its own key, and each gets its own comment.
  commit-status:
    description: "The name of a commit status to set on the commit that was checked. It needs `statuses: write`."
  issue:
    description: "`auto` keeps one issue open while the check does not pass. It works on scheduled runs, and on other runs of the default branch that concern no pull request. It needs `issues: write`."
    default: never
  github-token:
    description: "The token for the comment, the status and the issue. The comment needs `pull-requests: write`."
    default: ${{ github.token }}
outputs:
  result:
    description: "`pass`, `fail`, or `error` when there is no verdict."
  articles:
    description: The number of articles in all news sitemaps.
  errors:
    description: The number of errors, counting each occurrence that the baseline does not have.
  warnings:
    description: The number of warnings, counting each occurrence that the baseline does not have.
runs:
  using: node24
  main: dist/action.js
