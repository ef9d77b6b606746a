module "cache" {
  source       = "./cache"
  custom_group = true
}
