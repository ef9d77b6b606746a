module "engine" {
  source = "./engine"
  label  = local.label
}
data "lab_lookup" "serial" { key = module.engine.motor }
locals { label = data.lab_lookup.serial.found }
