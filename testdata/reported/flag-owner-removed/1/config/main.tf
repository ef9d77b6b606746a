resource "lab_thing" "disk" { generation = "1" }
resource "lab_thing" "job" {
  inside = [lab_thing.disk.id]
  lifecycle { create_before_destroy = true }
}
