package org.slurmcompat.codecs.meaning;

/** Tells the two uses of a job description apart: only an update names an existing job. */
record JobPurpose(SourceField jobId, SourceField jobIdText) {
  private static final long NO_VAL = 0xfffffffeL;

  static JobPurpose of(Crossing crossing) {
    return new JobPurpose(crossing.read("job_id"), crossing.read("job_id_str"));
  }

  boolean isUpdate(Row row) {
    return row.number(jobId) != NO_VAL || row.text(jobIdText) != null;
  }
}
