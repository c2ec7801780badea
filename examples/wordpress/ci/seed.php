<?php
// Loads test articles from the file in NEWS_SITEMAP_ARTICLES, or else from articles.json.
require __DIR__ . '/config.php';

$path = getenv('NEWS_SITEMAP_ARTICLES') ?: dirname(__DIR__) . '/articles.json';
// Store each headline as an editor's would be. The HTML filter would escape its "&" and "<", and hide a missing escape.
kses_remove_filters();
foreach (json_decode(file_get_contents($path), flags: JSON_THROW_ON_ERROR) as $article) {
    $published = gmdate('Y-m-d H:i:s', strtotime($article->published));
    $modified = gmdate('Y-m-d H:i:s', strtotime($article->modified));
    $id = wp_insert_post(wp_slash([
        'ID' => get_page_by_path($article->slug, OBJECT, 'post')?->ID,
        'post_name' => $article->slug,
        'post_title' => $article->title,
        'post_status' => 'publish',
        'post_date' => get_date_from_gmt($published),
        'post_date_gmt' => $published,
    ])) ?: throw new RuntimeException("WordPress did not store $article->slug.");
    // wp_insert_post() takes no date of modification.
    $wpdb->update($wpdb->posts, ['post_modified' => get_date_from_gmt($modified), 'post_modified_gmt' => $modified], ['ID' => $id]);
}
