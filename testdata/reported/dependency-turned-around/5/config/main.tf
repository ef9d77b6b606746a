resource "lab_thing" "schema" {
  generation = "2"
  depends_on = [lab_thing.loader]
}
resource "lab_thing" "loader" { generation = "2" }
