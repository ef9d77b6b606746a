variable "tuned" {
  type    = bool
  default = true
}

resource "aws_elasticache_parameter_group" "tuned" {
  count  = var.tuned ? 1 : 0
  name   = "sessions-tuned"
  family = "redis7"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_elasticache_cluster" "sessions" {
  cluster_id           = "sessions"
  engine               = "redis"
  node_type            = "cache.t4g.micro"
  num_cache_nodes      = 1
  parameter_group_name = var.tuned ? aws_elasticache_parameter_group.tuned[0].name : "default.redis7"

  depends_on = [aws_elasticache_parameter_group.tuned]
}
