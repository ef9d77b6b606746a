resource "terraform_data" "image" {
  triggers_replace = "v2"
}

resource "terraform_data" "server" {
  triggers_replace = terraform_data.image.id

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "balancer" {
  input = [terraform_data.server.id]
}
