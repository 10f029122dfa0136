package org.slurmcompat.gateway.launch;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.clusters.ClusterDirectory;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.ledger.Ledger;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Request;

/**
 * Tells which node a command meant by an alias. An alias stands for a name, and clusters may have
 * nodes of one name.
 *
 * @param own the nodes of the site's own cluster
 */
public record NodeOwners(NodeDirectory own, ClusterDirectory clusters, Ledger ledger) {
  /** The socket of an MPI plugin on a node ends in the numbers of its job and step. */
  private static final Pattern PLUGIN_SOCKET = Pattern.compile("\\.(\\d{1,10})\\.(\\d{1,10})$");

  /** The names that have an alias and that slurm.conf lacks: dynamic nodes, and other clusters'. */
  public CompletableFuture<List<String>> furtherNames() {
    return clusters.recent().thenCompose(known -> withOthers());
  }

  private CompletableFuture<List<String>> withOthers() {
    clusters.others().forEach(cluster -> clusters.nodesOf(cluster).forEach(own::aliasOf));
    return own.dynamicNodes();
  }

  CompletableFuture<String> nameAt(InetAddress alias) {
    CompletableFuture<?> named =
        own.nameAt(alias).isPresent()
            ? Futures.done()
            : clusters.fresh().thenCompose(known -> withOthers());
    return named.thenApply(
        all -> own.nameAt(alias).orElseThrow(() -> NodeDirectory.notANode(alias.getHostAddress())));
  }

  /** For a request that holds no envelope, which would name the cluster. This blocks. */
  ClusterId clusterOf(String node, Request request) throws IOException {
    List<ClusterId> others =
        clusters.others().stream()
            .filter(cluster -> clusters.nodesOf(cluster).contains(node))
            .map(cluster -> new ClusterId(cluster.name()))
            .toList();
    if (others.isEmpty() || (others.size() == 1 && !own.has(node))) {
      return others.isEmpty() ? ClusterId.OWN : others.get(0);
    }
    Predicate<Note.Work> isMeant = meantBy(request);
    List<ClusterId> carried =
        ledger.allNotes().stream()
            .filter(note -> isMeant.test(note.work()) && isOf(request.party(), note))
            .map(Note::cluster)
            .distinct()
            .toList();
    if (carried.size() > 1) {
      throw new Refusal(
          "you have jobs of this number on two clusters that both have a node " + node);
    }
    return carried.isEmpty() ? ClusterId.OWN : carried.get(0);
  }

  private static boolean isOf(Party party, Note note) {
    return note.ports().stream().allMatch(port -> port.listener().uid() == party.uid());
  }

  private static Predicate<Note.Work> meantBy(Request request) {
    Struct body = request.layout().isPresent() ? request.decode().body() : new Struct();
    if (body.has("job_id")) {
      return work -> work.job() == body.number("job_id");
    }
    Matcher socket = PLUGIN_SOCKET.matcher(String.valueOf(body.text("socket_path")));
    return socket.find() ? work -> work.job() == Long.parseLong(socket.group(1)) : work -> false;
  }
}
