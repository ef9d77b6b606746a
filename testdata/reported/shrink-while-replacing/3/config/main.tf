resource "lab_thing" "badge" { count = 2 }
resource "lab_thing" "recipe" {
  count      = 2
  generation = "1"
  inside     = [lab_thing.badge[count.index].id]
  lifecycle { create_before_destroy = true }
}
resource "lab_thing" "crew" {
  count  = 2
  inside = [lab_thing.recipe[count.index].id]
  lifecycle { create_before_destroy = true }
}
