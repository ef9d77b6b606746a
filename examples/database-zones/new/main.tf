resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { team = "sales" }
}

data "aws_availability_zones" "all" {
  depends_on = [aws_vpc.main]
}

resource "aws_rds_cluster" "orders" {
  cluster_identifier          = "orders"
  engine                      = "aurora-postgresql"
  master_username             = "shop"
  manage_master_user_password = true
  availability_zones          = slice(data.aws_availability_zones.all.names, 0, 3)
}

resource "aws_rds_cluster_instance" "writer" {
  cluster_identifier = aws_rds_cluster.orders.id
  engine             = "aurora-postgresql"
  instance_class     = "db.r6g.large"
  availability_zone  = data.aws_availability_zones.all.names[0]
}
