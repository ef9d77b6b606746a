resource "lab_thing" "api" {}
resource "lab_thing" "shop" { inside = [lab_thing.api.id] }
resource "lab_thing" "shop_handler" { inside = [lab_thing.shop.id] }
resource "lab_thing" "release" {
  inside     = [lab_thing.api.id]
  generation = "shop"
  depends_on = [lab_thing.shop_handler]
}
resource "lab_thing" "live" { uses = [lab_thing.release.id] }
