ephemeral "lab_token" "t" {}

data "lab_lookup" "d" {
  depends_on = [ephemeral.lab_token.t]
}
