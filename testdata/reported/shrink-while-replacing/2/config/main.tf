resource "lab_thing" "badge" { count = 1 }
resource "lab_thing" "recipe" {
  count      = 1
  generation = "2"
  inside     = [lab_thing.badge[count.index].id]
  lifecycle { create_before_destroy = true }
}
resource "lab_thing" "crew" {
  count  = 1
  inside = [lab_thing.recipe[count.index].id]
  lifecycle { create_before_destroy = true }
}
