"""What a sweep stores: the tables, their Parquet files and the manifest."""
