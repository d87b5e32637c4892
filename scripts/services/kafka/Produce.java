import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Reads jobs as JSON, with bytes in base64, writes their records in order, and prints where each landed. */
public class Produce {
  record Header(String name, byte[] value) {}

  record Message(byte[] key, byte[] value, List<Header> headers, Integer partition, Long timestamp) {}

  record Job(String topic, String codec, String transaction, List<Message> records) {}

  record Written(int partition, long offset) {}

  record Kind(String codec, boolean transactional) {}

  public static void main(String[] args) throws Exception {
    var json = new ObjectMapper();
    // Shared, so that one producer id both aborts and commits, as a real application's does.
    var producers = new HashMap<Kind, KafkaProducer<byte[], byte[]>>();
    var written = new ArrayList<List<Written>>();
    for (var job : json.readValue(System.in, Job[].class)) {
      var kind = new Kind(job.codec(), job.transaction() != null);
      written.add(write(producers.computeIfAbsent(kind, key -> open(args[0], key)), job));
    }
    producers.values().forEach(KafkaProducer::close);
    System.out.println(json.writeValueAsString(written));
  }

  static KafkaProducer<byte[], byte[]> open(String brokers, Kind kind) {
    var config = new HashMap<String, Object>(Map.of(
        "bootstrap.servers", brokers,
        "compression.type", kind.codec(),
        // Each job ends in a flush; until then, its records gather into batches worth compressing.
        "linger.ms", 1000,
        "max.block.ms", 20_000));
    if (kind.transactional()) config.put("transactional.id", "java-" + UUID.randomUUID());
    var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    if (kind.transactional()) producer.initTransactions();
    return producer;
  }

  static List<Written> write(KafkaProducer<byte[], byte[]> producer, Job job) throws Exception {
    // Fails once for a missing topic, where each send would wait in turn.
    producer.partitionsFor(job.topic());
    if (job.transaction() != null) producer.beginTransaction();
    var sent = new ArrayList<Future<RecordMetadata>>();
    for (var message : job.records()) {
      var record =
          new ProducerRecord<>(job.topic(), message.partition(), message.timestamp(), message.key(), message.value());
      message.headers().forEach(header -> record.headers().add(header.name(), header.value()));
      sent.add(producer.send(record));
    }
    // An abort drops unsent records, and these have to reach the log.
    producer.flush();
    var written = new ArrayList<Written>();
    for (var result : sent) written.add(new Written(result.get().partition(), result.get().offset()));
    if ("commit".equals(job.transaction())) producer.commitTransaction();
    if ("abort".equals(job.transaction())) producer.abortTransaction();
    return written;
  }
}
