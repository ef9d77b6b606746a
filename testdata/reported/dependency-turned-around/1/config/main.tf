resource "lab_thing" "schema" { generation = "1" }
resource "lab_thing" "loader" {
  generation = "1"
  depends_on = [lab_thing.schema]
}
