"""Writes a seeded random history to a Delta table, and notes all that can be seen of it. It runs inside a task."""

import random
from concurrent.futures import ThreadPoolExecutor

from pyspark.errors import PySparkException

#: Values of the partition column, some of which need escaping in a path.
KINDS = ["'a'", "'b c'", "'ü/%20'", "NULL"]


class History:
    def __init__(self, spark, folder, seed, layout):
        self.spark, self.folder, self.table = spark, folder, f"delta.`{folder}`"
        self.random = random.Random(seed)
        self.amount = "amount"
        self.seen = []
        spark.sql(f"CREATE TABLE {self.table} (id INT, amount INT, kind STRING, day DATE) USING delta {layout}")

    def note(self, query):
        try:
            rows = [row.asDict() for row in self.spark.sql(query).collect()]
            self.seen.append((query.replace(self.folder, ""), sorted(map(str, rows))))
        except PySparkException as error:
            if not error.getCondition():  # Only a fault of the engine has no name.
                raise
            self.seen.append((query.replace(self.folder, ""), error.getCondition()))

    def rows(self, kind=None):
        pick = self.random
        values = [
            f"({key}, {pick.randrange(100)}, {kind or pick.choice(KINDS)}, DATE '2026-01-0{pick.randint(1, 2)}')"
            for key in pick.sample(range(30), pick.randint(2, 8))
        ]
        return f"SELECT * FROM VALUES {', '.join(values)} AS new (id, {self.amount}, kind, day)"

    def condition(self):
        pick = self.random
        kind, limit = pick.choice(KINDS), pick.randrange(100)
        on_partitions = [f"kind <=> {kind}", "day > '2026-01-01'", "upper(kind) LIKE 'B%'", "day < current_date()"]
        on_data = [f"{self.amount} < {limit}", f"id % 3 = {limit % 3}", f"(kind IS NULL OR {self.amount} > {limit})"]
        return " AND ".join(pick.sample([pick.choice(on_partitions), pick.choice(on_data)], pick.randint(1, 2)))

    def version(self):
        return self.spark.sql(f"DESCRIBE HISTORY {self.table} LIMIT 1").first().version

    def append(self):
        self.note(f"INSERT INTO {self.table} {self.rows()}")

    def overwrite(self):
        self.note(f"INSERT OVERWRITE {self.table} {self.rows()}")

    def replace_where(self):
        kind = self.random.choice(KINDS[:3])
        self.note(f"INSERT INTO {self.table} REPLACE WHERE kind = {kind} {self.rows(kind)}")

    def update(self):
        self.note(f"UPDATE {self.table} SET {self.amount} = {self.amount} + 1 WHERE {self.condition()}")

    def delete(self):
        self.note(f"DELETE FROM {self.table} WHERE {self.condition()}")

    def merge(self):
        self.note(
            f"MERGE INTO {self.table} old USING ({self.rows()}) new ON old.id = new.id AND old.day = '2026-01-01' "
            f"WHEN MATCHED AND new.{self.amount} < 30 THEN DELETE WHEN MATCHED THEN UPDATE SET * "
            "WHEN NOT MATCHED THEN INSERT *"
        )

    def append_once(self):
        """The second write has the same transaction id, so Delta must drop it."""
        number = self.version()
        for rows in (self.rows(), self.rows()):
            writer = self.spark.sql(rows).write.mode("append").options(txnAppId="once", txnVersion=number)
            writer.save(self.folder)

    def append_concurrently(self):
        statements = [f"INSERT INTO {self.table} {self.rows()}" for _ in range(3)]
        with ThreadPoolExecutor() as threads:
            list(threads.map(self.spark.sql, statements))

    def rename(self):
        """Fails without column mapping."""
        self.note(f"ALTER TABLE {self.table} RENAME COLUMN {self.amount} TO {self.amount}_")
        self.amount = self.spark.table(self.table).columns[1]

    def optimize(self):
        self.spark.sql(f"OPTIMIZE {self.table}")

    def write(self):
        """Does each kind of write once, in a random order, and reads the table after each."""
        steps = [self.append, self.overwrite, self.replace_where, self.update, self.delete, self.merge]
        steps += [self.append_once, self.append_concurrently, self.rename, self.optimize]
        self.random.shuffle(steps)
        versions = []
        for step in [self.append, *steps]:
            step()
            versions.append(self.version())
            self.note(f"SELECT * FROM {self.table} WHERE {self.condition()}")
        for version in self.random.sample(versions, 3):
            self.note(f"SELECT * FROM {self.table} VERSION AS OF {version}")
        self.note(f"RESTORE {self.table} TO VERSION AS OF {self.random.choice(versions[-3:])}")
        self.seen[-1] = (self.seen[-1][0], isinstance(self.seen[-1][1], list))  # Its result is sizes of files.
        changes = f"table_changes_by_path('{self.folder}', 1)"
        self.note(f"SELECT id, _change_type FROM {changes} WHERE _commit_version <= {versions[-1]}")
        self.note(f"TABLE {self.table}")
        return self.seen


def summary(spark, folder):
    """What Delta says of a table's files, and its rows."""
    detail = spark.sql(f"DESCRIBE DETAIL delta.`{folder}`").first()
    return detail.numFiles, detail.sizeInBytes, sorted(map(str, spark.read.load(folder).collect()))
