resource "terraform_data" "disk" {
  triggers_replace = "200 GB"
}
