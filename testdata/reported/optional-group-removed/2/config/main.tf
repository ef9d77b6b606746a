module "cache" { source = "./cache" }
