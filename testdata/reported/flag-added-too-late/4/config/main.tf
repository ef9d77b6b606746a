resource "lab_thing" "backend" {
  for_each = toset(["api", "web"])
  lifecycle { create_before_destroy = true }
}
resource "lab_thing" "url_map" { uses = [for b in lab_thing.backend : b.id] }
