url: https://news.example.org
title: The Example Courier
permalink: /articles/:title/
defaults:
  - scope: { type: posts }
    values: { layout: post }
