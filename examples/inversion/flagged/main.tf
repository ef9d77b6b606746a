resource "terraform_data" "certificate" {
  triggers_replace = "2027"

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "listener" {
  input = terraform_data.certificate.id
}
