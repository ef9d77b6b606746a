resource "terraform_data" "disk" {
  triggers_replace = "100 GB"
}

resource "terraform_data" "backup" {
  input = terraform_data.disk.id

  lifecycle {
    create_before_destroy = true
  }
}
