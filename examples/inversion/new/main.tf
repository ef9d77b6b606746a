resource "terraform_data" "certificate" {
  triggers_replace = "2027"
}

resource "terraform_data" "listener" {
  input = terraform_data.certificate.id
}
