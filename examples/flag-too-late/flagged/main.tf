resource "google_compute_backend_service" "site" {
  count = 3
  name  = "site-${count.index}"

  lifecycle {
    create_before_destroy = true
  }
}

resource "google_compute_url_map" "site" {
  name            = "site"
  default_service = google_compute_backend_service.site[0].id

  host_rule {
    hosts        = ["example.com"]
    path_matcher = "shards"
  }

  path_matcher {
    name            = "shards"
    default_service = google_compute_backend_service.site[0].id

    dynamic "path_rule" {
      for_each = google_compute_backend_service.site[*].id

      content {
        paths   = ["/${path_rule.key}/*"]
        service = path_rule.value
      }
    }
  }
}
