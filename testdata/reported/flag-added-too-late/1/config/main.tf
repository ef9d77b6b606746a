resource "lab_thing" "backend" { for_each = toset(["api", "web", "old"]) }
resource "lab_thing" "url_map" { uses = [for b in lab_thing.backend : b.id] }
