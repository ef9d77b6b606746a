resource "lab_thing" "board" { generation = "1" }
resource "lab_thing" "firmware" {
  depends_on = [lab_thing.board]
  lifecycle { replace_triggered_by = [lab_thing.board] }
}
