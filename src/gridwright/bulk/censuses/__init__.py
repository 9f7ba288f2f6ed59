"""Running any family's census: shards on threads or on a cluster, checkpoints and estimates."""
