"""Running a long job in shards, on threads or a cluster, and keeping what is done. It knows no kind of job."""
