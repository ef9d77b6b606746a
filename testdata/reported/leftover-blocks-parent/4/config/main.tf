resource "lab_thing" "issuer" { generation = "1" }
resource "lab_thing" "token" {
  generation = "2"
  inside     = [lab_thing.issuer.id]
  flaky      = true
}
