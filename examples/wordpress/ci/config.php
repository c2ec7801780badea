<?php
// Stands in for wp-config.php in CI. WordPress is in WORDPRESS_DIR, and takes its plugins and themes from this repository.
define('ABSPATH', getenv('WORDPRESS_DIR') . '/');
define('WP_CONTENT_DIR', dirname(__DIR__) . '/wp-content');
define('WP_DEFAULT_THEME', 'courier');

define('DB_HOST', getenv('DB_HOST'));
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', 'wordpress');
define('DB_CHARSET', 'utf8mb4');
define('DB_COLLATE', '');
$table_prefix = 'wp_';

// As in production: the public address, behind a proxy that ends TLS.
define('WP_HOME', 'https://news.example.org');
define('WP_SITEURL', WP_HOME);
if (($_SERVER['HTTP_X_FORWARDED_PROTO'] ?? '') === 'https') {
    $_SERVER['HTTPS'] = 'on';
}

// Nothing leaves this machine. WP_HTTP_BLOCK_EXTERNAL alone still lets WordPress call its own public address.
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
require_once ABSPATH . 'wp-includes/plugin.php';
add_filter('pre_http_request', fn () => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_wp_mail', '__return_false');

// When WordPress gives up, as it does with no database, it prints a web page and exits with 0.
if (PHP_SAPI === 'cli') {
    add_filter('wp_die_handler', fn () => fn ($error) => throw new RuntimeException(strip_tags(print_r($error, true))));
}

require_once ABSPATH . 'wp-settings.php';
