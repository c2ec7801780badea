<?php
/**
 * Plugin Name: News sitemap
 * Description: Serves /news-sitemap.xml, and describes each post as a NewsArticle.
 */
defined('ABSPATH') || exit;

add_action('init', fn () => add_rewrite_rule('^news-sitemap\.xml$', 'index.php?news_sitemap=1', 'top'));
add_filter('query_vars', fn ($names) => [...$names, 'news_sitemap']);
add_filter('robots_txt', fn ($text) => $text . 'Sitemap: ' . home_url('/news-sitemap.xml') . "\n");
// WordPress would redirect to /news-sitemap.xml/.
add_filter('redirect_canonical', fn ($url) => get_query_var('news_sitemap') ? untrailingslashit($url) : $url);

add_action('wp_head', function () {
    if (!is_single()) {
        return;
    }
    $article = [
        '@context' => 'https://schema.org',
        '@type' => 'NewsArticle',
        'headline' => get_post()->post_title,
        'datePublished' => get_post_time('c'),
        'dateModified' => get_post_modified_time('c'),
    ];
    echo '<script type="application/ld+json">' . wp_json_encode($article, JSON_HEX_TAG) . "</script>\n";
});

add_action('template_redirect', function () {
    if (!get_query_var('news_sitemap')) {
        return;
    }
    // Google wants the last two days only. SITE_NOW pins the clock.
    $since = strtotime(getenv('SITE_NOW') ?: 'now') - 2 * DAY_IN_SECONDS;
    $posts = get_posts([
        'numberposts' => 1000,
        'date_query' => [['column' => 'post_date_gmt', 'after' => gmdate('Y-m-d H:i:s', $since)]],
    ]);
    header('Content-Type: application/xml; charset=UTF-8');
    echo '<?xml version="1.0" encoding="UTF-8"?>' . "\n";
    ?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
<?php foreach ($posts as $post) : ?>
  <url>
    <loc><?= esc_xml(get_permalink($post)) ?></loc>
    <news:news>
      <news:publication>
        <news:name><?= esc_xml(get_bloginfo('name')) ?></news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date><?= get_post_time(DATE_W3C, false, $post) ?></news:publication_date>
      <news:title><?= esc_xml($post->post_title) ?></news:title>
    </news:news>
  </url>
<?php endforeach; ?>
</urlset>
    <?php
    exit;
});
