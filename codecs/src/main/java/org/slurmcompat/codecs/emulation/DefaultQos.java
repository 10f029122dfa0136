package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Keeps {@code sacctmgr modify} from leaving an association with a default QOS that it may not use,
 * under which its jobs would be rejected. Up to 23.02 sacctmgr checks that, and from 23.11
 * slurmdbd.
 */
final class DefaultQos {
  private DefaultQos() {}

  /** The daemon's reply to this request, unless the change had to be rolled back. */
  static Message keptUsable(Struct request, Message reply, Upstream daemon) {
    Struct change = request.struct("change");
    boolean concernsQos = change.number("def_qos_id") != NO_VAL || change.get("qos_list") != null;
    if (!concernsQos || !Transaction.hasChanged(reply)) {
      return reply;
    }
    Transaction transaction = new Transaction(daemon);
    List<Struct> barred =
        transaction.find("DBD_GET_ASSOCS", request.struct("filter")).stream()
            .filter(DefaultQos::isBarredFromItsDefault)
            .toList();
    if (barred.isEmpty()) {
      return reply;
    }
    String complaint = complaint(barred, transaction);
    transaction.rollBack();
    Release client = daemon.clientRelease();
    return AccountingResult.of(
        ModifyAssociations.REQUEST,
        client,
        ErrorNames.number("ESLURM_NO_REMOVE_DEFAULT_QOS", client),
        complaint);
  }

  /** A listed QOS is a number, with a sign if it amends those of the parent. */
  private static boolean isBarredFromItsDefault(Struct association) {
    long id = association.number("def_qos_id");
    List<?> usable = association.list("qos_list");
    return id > 0 && id < NO_VAL && !usable.contains("" + id) && !usable.contains("+" + id);
  }

  private static String complaint(List<Struct> barred, Transaction transaction) {
    Map<Long, String> names =
        transaction.find("DBD_GET_QOS", new Struct()).stream()
            .collect(
                Collectors.toMap(
                    qos -> qos.number("id"), qos -> Objects.toString(qos.text("name"))));
    return barred.stream()
        .map(
            each ->
                "  DefQOS = %-10s %s\n"
                    .formatted(
                        names.getOrDefault(each.number("def_qos_id"), "?"), Transaction.row(each)))
        .collect(Collectors.joining("", "first allow these associations their default QOS:\n", ""));
  }
}
