module "first" {
  source = "./unit"
  motd   = "a"
}
module "second" {
  source     = "./unit"
  motd       = "same"
  depends_on = [module.first]
}
