// Spark Operator v2.6.1: api/v1beta2/defaults.go, pkg/util/sparkapplication.go, and internal/scheduler/volcano and
// yunikorn.
#include <format>

#include "core/io/import/workload_reader.h"
#include "core/io/report.h"
#include "core/io/task_groups.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/yaml/resource_text.h"

namespace fairground {
namespace {

constexpr Amount mebibyte = Amount{1} << 20U;
constexpr Amount leastOverhead = 384;

// The JVM's spelling, such as 512m or 4g. A bare number is in MiB.
Amount mebibytesOf(Value size, Amount otherwise) {
  if (!size) return otherwise;
  const std::string text = lowerCase(size.text());
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto number = parseInteger(text.substr(0, digits));
  const std::string unit = text.substr(digits);
  constexpr std::string_view units = "bkmgtp";
  const std::size_t power = unit.empty() ? 2 : units.find(unit.front());
  if (!number || power == std::string_view::npos || (unit.size() > 1 && unit.substr(1) != "b")) {
    size.fail(std::format("Spark cannot read the size {}.", inQuotes(size.text())),
              "Write it as the JVM does, like 512m or 4g.");
  }
  if (*number > Amount{1} << (58 - 10 * power)) size.fail(std::format("The size {} is too large.", inQuotes(text)));
  return (*number << (10 * power)) / mebibyte;
}

Amount coresOf(Value cores) {
  return readQuantity("cpu", cores.text(), [&] { return cores.place(); });
}

// The driver's or the executors' settings, which may be fields or entries of sparkConf.
struct Side {
  Value application;
  std::string name;

  Value field(std::string_view key) const { return application[name][key]; }
  Value conf(std::string_view key) const { return application["sparkConf"][key]; }
  Value either(std::string_view key) const {
    return field(key) ? field(key) : conf(std::format("spark.{}.{}", name, key));
  }

  Resources request() const {
    const std::string_view language = application["type"].text();
    const Value given = application["memoryOverheadFactor"] ? application["memoryOverheadFactor"]
                                                            : conf("spark.kubernetes.memoryOverheadFactor");
    const auto factor = given ? parseNumber(given.text()) : language == "Java" || language == "Scala" ? 0.1 : 0.4;
    if (!factor || *factor < 0 || *factor > 10) given.fail("The overhead factor should be a number such as 0.1.");
    const Amount heap = mebibytesOf(either("memory"), 1024);
    const auto usual = std::max(static_cast<Amount>(static_cast<double>(heap) * *factor), leastOverhead);
    Amount total = heap + mebibytesOf(either("memoryOverhead"), usual);
    if (name == "executor" && language == "Python") total += mebibytesOf(conf("spark.executor.pyspark.memory"), 0);
    if (name == "executor" && conf("spark.memory.offHeap.enabled").text() == "true")
      total += mebibytesOf(conf("spark.memory.offHeap.size"), 0);
    Value cores = field("coreRequest");
    if (!cores) cores = conf(std::format("spark.kubernetes.{}.request.cores", name));
    if (!cores) cores = either("cores");
    return {{"cpu", cores ? coresOf(cores) : unitOf("cpu")}, {"memory", total * mebibyte}};
  }

  // For Volcano the operator reads the JVM's sizes as Kubernetes quantities: 4g is none, and 512m is half a byte.
  Resources booked() const {
    Resources amounts{{"cpu", unitOf("cpu")}};
    if (field("cores")) amounts["cpu"] = coresOf(field("cores"));
    if (name == "executor" && field("coreRequest")) amounts["cpu"] = coresOf(field("coreRequest"));
    if (const auto heap = parseQuantity("memory", field("memory").text())) {
      amounts["memory"] = *heap;
      add(amounts, {{"memory", parseQuantity("memory", field("memoryOverhead").text()).value_or(0)}});
    }
    return amounts;
  }
};

int executorsOf(const Side& executor, Notes& notes) {
  const Value dynamic = executor.application["dynamicAllocation"];
  if (dynamic["enabled"].text() != "true" && executor.conf("spark.dynamicAllocation.enabled").text() != "true")
    return countOr(executor.either("instances"), 1);
  notes.add("assumed", "dynamicAllocation", "It stays at its initial executors.");
  int count = countOr(executor.either("instances"), 0);
  for (const std::string key : {"initialExecutors", "minExecutors"})
    count = std::max({count, countOr(dynamic[key], 0), countOr(executor.conf("spark.dynamicAllocation." + key), 0)});
  return count;
}

void addSide(Job& job, const Side& side, int pods, Tree& taskGroups, Notes& notes) {
  const Value own = side.application[side.name];
  Role& role = addRole(job, side.name, pods, own["template"], notes);
  // These have the names of a pod spec's fields.
  if (own) readFields<Dialect::Kube>(own, role.spec, notes);
  Labels extra;
  readInto<Dialect::Kube>(side.application["nodeSelector"], extra, notes);
  role.spec.nodeSelector.merge(extra);
  readInto<Dialect::Kube>(own["labels"], extra, notes);
  role.labels.merge(extra);
  for (const Value annotation : own["annotations"].members()) {
    if (annotation.key().contains("volcano.sh/") || annotation.key().starts_with(keys::yunikornPrefix) ||
        annotation.key() == keys::duration)
      role.annotations.emplace(annotation.key(), annotation.text());
  }
  if (pods > 0) taskGroups.push(taskGroupOf("spark-" + side.name, pods, side.request(), role.spec, role.labels));

  if (role.spec.containers.empty()) role.spec.containers.emplace_back();
  Container& main = role.spec.containers.front();
  for (const auto& [name, amount] : side.request()) main.requests[name] = amount;
  main.limits["memory"] = main.requests["memory"];
  if (own["coreLimit"]) main.limits["cpu"] = coresOf(own["coreLimit"]);
  if (const Value gpu = own["gpu"]; gpu["name"] && gpu["quantity"])
    main.limits[readText(gpu["name"])] = countOr(gpu["quantity"], 0) * unitOf(gpu["name"].text());
  for (const Value sidecar : own["sidecars"].items())
    readFields<Dialect::Kube>(sidecar, role.spec.containers.emplace_back(), notes);
  role.labels["spark-app-selector"] = "spark-" + job.name;
}

}  // namespace

void addSparkRules(Job& job) {
  const auto driver = std::ranges::find(job.roles, "driver", &Role::name);
  if (driver == job.roles.end()) return;
  driver->onEviction = "TerminateJob";
  for (Role& role : job.roles) {
    if (&role != &*driver) role.after = {"driver"};
  }
}

void readSparkApplication(Job& job, Value object, Notes& notes) {
  const Value spec = object["spec"];
  const Side driver{.application = spec, .name = "driver"};
  const Side executor{.application = spec, .name = "executor"};
  const int executors = executorsOf(executor, notes);
  Tree taskGroups;
  if (spec["mode"].text() != "client") addSide(job, driver, 1, taskGroups, notes);
  addSide(job, executor, executors, taskGroups, notes);
  addSparkRules(job);
  if (const std::string_view restart = spec.at("restartPolicy.type").text();
      restart == "Always" || restart == "OnFailure") {
    constexpr int often = 1'000'000;
    if (job.roles.size() > 1) job.roles.front().onEviction = "RestartJob";
    job.maxRetry =
        restart == "Always" ? often : 1 + std::min(countOr(spec.at("restartPolicy.onFailureRetries"), 0), often);
  }

  const Value options = spec["batchSchedulerOptions"];
  if (options["queue"]) job.queue = readText(options["queue"]);
  job.priorityClass = readText(options["priorityClassName"]);
  job.minResources = readResources(options["resources"], Dialect::Kube);
  if (job.minResources->empty()) {
    if (job.roles.size() > 1) add(*job.minResources, driver.booked());
    add(*job.minResources, executor.booked(), executors);
  }
  const std::string scheduler = readText(spec["batchScheduler"]);
  for (Role& role : job.roles) {
    if (!scheduler.empty() || role.spec.schedulerName.empty())
      role.spec.schedulerName = scheduler.empty() ? defaultScheduler : scheduler;
    if (scheduler == "yunikorn") role.annotations[std::string(keys::taskGroup)] = "spark-" + role.name;
  }
  if (scheduler == "yunikorn") job.roles.front().annotations[std::string(keys::taskGroups)] = toJsonLine(taskGroups);
  if (scheduler.empty() && job.roles.front().spec.schedulerName == "volcano")
    notes.add("not-modelled", "batchScheduler",
              "It has none, but the run gives it one PodGroup as if it were volcano.");
  notes.add("assumed", "executor", "All executors are asked for once the driver runs, and an evicted one is replaced.");
}

}  // namespace fairground
