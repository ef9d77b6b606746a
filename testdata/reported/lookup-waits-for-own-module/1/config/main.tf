module "engine" {
  source = "./engine"
  label  = local.label
}
data "lab_lookup" "serial" { depends_on = [module.engine] }
locals { label = data.lab_lookup.serial.found }
