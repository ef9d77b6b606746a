resource "terraform_data" "a" {
  input = "x"
}

resource "terraform_data" "b" {
  triggers_replace = terraform_data.a.output
}
