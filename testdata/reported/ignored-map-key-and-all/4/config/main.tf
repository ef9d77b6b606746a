module "desk" { source = "./desk" }
