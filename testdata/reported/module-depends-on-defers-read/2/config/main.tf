module "first" {
  source = "./unit"
  motd   = "b"
}
module "second" {
  source     = "./unit"
  motd       = "same"
  depends_on = [module.first]
}
