"""Shrinks the tables of a JSON Lines crawl on Spark, with the tablefold command as the map step.

spark-submit --master 'local[2]' shrink_crawl.py crawl/ small/ --field html
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator

from pyspark import SparkContext


def pipe_partition(lines: Iterable[str], command: list[str]) -> Iterator[str]:
    """Runs `command` on one partition. `RDD.pipe` would not pass it the executor's environment."""
    # A file as standard input cannot deadlock with the output pipe, and keeps memory constant.
    with tempfile.TemporaryFile() as partition:
        partition.writelines(f"{line}\n".encode() for line in lines)
        partition.seek(0)
        with subprocess.Popen(command, stdin=partition, stdout=subprocess.PIPE) as process:
            for line in process.stdout or ():
                yield line.decode().removesuffix("\n")


def shrink_crawl(spark: SparkContext, source: str, target: str, field: str, program: str) -> bool:
    """Writes one line to `target` for each line of `source`, and returns whether the counts match."""
    lines = spark.textFile(source, minPartitions=spark.defaultParallelism)
    command = [program, "shrink", "--jsonl", "--field", field]
    lines.mapPartitions(lambda partition: pipe_partition(partition, command)).saveAsTextFile(target)

    # tablefold exits 1 after an invalid line, so checking its status would let one line fail the crawl.
    # A command that crashed shows as missing lines instead.
    input_line_count: int = lines.count()
    output_line_count: int = spark.textFile(target).count()
    print(f"{target} has {output_line_count} of {input_line_count} lines.", flush=True)
    return output_line_count == input_line_count


def main() -> None:
    parser = argparse.ArgumentParser(description="Shrinks the tables of a JSON Lines crawl on Spark.")
    parser.add_argument("source", help="a file, directory or pattern of JSON Lines, gzipped or not")
    parser.add_argument("target", help="a directory that does not exist yet")
    parser.add_argument("--field", default="html", help="the field that holds the document")
    parser.add_argument("--program", default="tablefold", help="the command's path on the executors")
    options = parser.parse_args()

    with SparkContext(appName="tablefold") as spark:
        is_complete = shrink_crawl(spark, options.source, options.target, options.field, options.program)
    sys.exit(0 if is_complete else "Lines are missing. The executors' logs have the cause.")


if __name__ == "__main__":
    main()
