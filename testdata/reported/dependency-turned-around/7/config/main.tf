resource "lab_thing" "schema" { generation = "3" }
resource "lab_thing" "loader" {
  generation = "3"
  depends_on = [lab_thing.schema]
}
