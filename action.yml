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
    description: The public origins that `<loc>` may use, such as `https://www.example.com`. One a line.
  publication-name:
    description: The exact names allowed in `<news:name>`. One a line.
  min-articles:
    description: "Fewer articles than this, over all sitemaps, is an error. Default: 0."
  rules:
    description: "A rule's severity, as `rule-id: level` or `rule-id=level`. The levels are `off`, `notice`, `warning` and `error`. One a line."
  fail-on:
    description: "The least severity that fails the check: `error`, `warning` or `never`. Default: error."
  now:
    description: The ISO 8601 instant to judge dates against, instead of the clock.
  headers:
    description: "A request header, as `Name: value`. It is sent only to the origin of a URL in `sitemaps`, and a value of 8 or more characters is masked in all that the gate writes. In a workflow, take it from `secrets`: the runner prints inputs before the gate starts. One a line."
  allow-hosts:
    description: A further `host` or `host:port` that links and redirects may lead to. One a line.
  timeout:
    description: Seconds for one request, its body included.
    default: "30"
  wait:
    description: Seconds to keep repeating discovery at a URL, 404s included, until robots.txt and the news sitemaps answer.
    default: "0"
  baseline:
    description: A folder, file, sitemap URL or site URL with the version to compare with. Faults that it has too do not block.
  check-articles:
    description: How many listed articles to read and compare with their entries. By default it is 20, where the site has pages. `0` reads no page. With a number given, every absent page is an error.
  start:
    description: A shell command that serves the site, with `PORT` set. The gate runs it, checks the server and stops it. An item of `sitemaps` that begins with `/` is then a path on it.
  rehearse:
    description: A shell command that builds or seeds the site. The gate runs it on a copy of the workspace with three test articles, and checks that copy. It must never deploy, or touch a production database.
  max-age:
    description: A newest article older than this many hours, or none, is an error.
  search-console-token:
    description: An OAuth access token with the `webmasters.readonly` scope. On production, the gate then asks Search Console about the sitemaps and the newest articles.
  ignore:
    description: "`rule-id GLOB` drops that rule's findings whose article URL or source matches the glob. One a line."
  config:
    description: A YAML file of options. Without it, `news-sitemap-gate.yml` or `.yaml` is read if it is there.
  report-file:
    description: "A file to write a report to, creating folders: `.sarif` is SARIF, `.xml` JUnit, and any other JSON. One a line."
  comment:
    description: "`auto` creates the pull request comment only for errors or warnings, and always updates it. `always` and `never` do as they say."
    default: auto
  comment-key:
    description: Keeps the comments of several jobs on one pull request apart.
  commit-status:
    description: "The name of a commit status to set on the commit that was checked. It needs `statuses: write`."
  issue:
    description: "`auto` keeps one issue open while the check does not pass, on a scheduled run or another of the default branch that concerns no pull request. It needs `issues: write`."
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
