module "m" {
  source = "./m"
  count  = 1
}

data "lab_lookup" "d" {
  depends_on = [module.m[0]]
}
