<?php
// Installs WordPress into an empty database, with this site's settings and no post.
define('WP_INSTALLING', true);
require __DIR__ . '/config.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

if (is_blog_installed()) {
    exit("WordPress is already installed.\n");
}
wp_install('The Example Courier', 'admin', 'admin@example.org', true);
wp_delete_post(1, true); // "Hello world!"
update_option('timezone_string', 'Europe/Helsinki');
$wp_rewrite->set_permalink_structure('/articles/%postname%/');
activate_plugin('news-sitemap/news-sitemap.php');
// The next request builds the rules again, with those of the plugin.
delete_option('rewrite_rules');
