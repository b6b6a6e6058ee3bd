#include <format>
#include <regex>

#include "core/analysis/standing.h"
#include "core/io/import/node_line.h"
#include "core/kube/requests.h"
#include "core/model/text.h"
#include "core/yaml/resource_text.h"
#include "tests/unit/support.h"

namespace fairground::test {
namespace {

constexpr const char* queueHead = "---\napiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\n";

std::shared_ptr<const World> underCapacity(const std::string& text) {
  return buildWorld(imported(text, {.preset = "capacity", .nodes = "cpu=8"}));
}

const PodGroup& groupNamed(const World& world, std::string_view job) {
  Run run(std::shared_ptr<const World>(&world, [](const World*) {}));
  return *run.finish().cluster().jobs.at(world.jobId(job)).group->spec;
}

std::string eventsOf(const Run& run, Event::Type type, std::string_view job) {
  Names found;
  for (const Event& event : run.events()) {
    if (event.type == type && event.job == run.world().jobId(job))
      found.push_back(std::format("{}@{}", run.world().pods[event.pod].name, formatDuration(event.time)));
  }
  std::ranges::sort(found);
  return join(found, " ");
}

std::string volcanoJob(std::string_view spec, std::string_view resources = "{}") {
  return std::format(
      "---\napiVersion: batch.volcano.sh/v1alpha1\nkind: Job\nmetadata: {{name: j, annotations: {{fairground/at: "
      "9s}}}}\n"
      "spec:\n  {}\n  tasks: [{{replicas: 1, template: {{spec: {{containers: [{{resources: {}}}]}}}}}}]\n",
      spec, resources);
}

std::string queue(std::string_view name, std::string_view spec) {
  return std::format("{}metadata: {{name: {}}}\nspec: {{{}}}\n", queueHead, name, spec);
}

void checkNoted(const World& world, const std::string& pattern) {
  std::string notes;
  for (const Note& note : world.notes) notes += describeNote(note) + "\n";
  CHECK_MESSAGE(std::regex_search(notes, std::regex(pattern)), pattern << " in " << notes);
}

}  // namespace

TEST_CASE("each controller makes, replaces and gives up its pods as the real one does") {
  checkExpectationsHold(contentsOf("tests/fixtures/controllers.yaml"));
}

TEST_CASE("a Deployment's pods are spread by default, as on a real cluster") {
  Run run(worldOf(contentsOf("tests/fixtures/spread.yaml")));
  std::string nodes;
  for (const Event& event : run.finish().events())
    nodes += event.type == Event::Type::Bind ? run.world().nodes[event.node] : "";
  std::ranges::sort(nodes);
  CHECK(nodes == "aaabbccdd");
}

TEST_CASE("each operator's PodGroup is made by its own rules") {
  const auto world = buildWorld(imported(contentsOf("tests/fixtures/workloads.yaml"), {.preset = "capacity"}));
  const auto check = [&](std::string_view job, std::string_view queueName, int members, std::string_view booked) {
    const PodGroup& group = groupNamed(*world, job);
    Resources amounts = group.minResources.value_or(Resources{});
    std::erase_if(amounts, [](const auto& entry) { return !isSchedulable(entry.first) || entry.first == "pods"; });
    CHECK(std::format("{} {} {}", group.queue, group.minMember, formatResources(amounts)) ==
          std::format("{} {} {}", queueName, members, formatResources(parseResources(booked))));
  };
  check("storefront", "research", 2, "cpu=2,memory=2Gi");
  check("bert", "research", 3, "cpu=4,gpu=1");  // a worker's GPU is a limit beside a request
  check("mnist", "default", 2, "cpu=3");
  check("fluid", "research", 3, "cpu=2.5,gpu=2");
  check("tune", "research", 5, "cpu=5.5,memory=200Mi");
  check("serve", "default", 2, "cpu=3");
  check("clicks", "research", 1, "cpu=4,memory=1");  // "512m" is read as a Kubernetes quantity, and "4g" as none

  Run run(world);
  run.finish();
  CHECK(eventsOf(run, Event::Type::Bind, "clicks") == "clicks-driver@0s clicks-exec-1@1s clicks-exec-2@1s");
  CHECK(eventsOf(run, Event::Type::Bind, "bert") == "bert-master-0@1s bert-worker-0@1s bert-worker-1@1s");
  CHECK(eventsOf(run, Event::Type::Bind, "fluid").starts_with("fluid-launcher@1s fluid-worker-0@0s"));
  CHECK(eventsOf(run, Event::Type::Bind, "tune").ends_with("tune-small-r3@0s tune-submittergroup-r0@1s"));
  const PodSpec& executor = world->pods[world->jobs[world->jobId("clicks")].firstPod + 1].kind->form->spec;
  CHECK(kube::podRequest(executor) == parseResources("cpu=1.5,memory=5734Mi"));
}

TEST_CASE("under YuniKorn, workloads form applications by their labels, and operators declare task groups") {
  const std::string text = std::regex_replace(contentsOf("tests/fixtures/workloads.yaml"),
                                              std::regex("(Name|Scheduler): volcano"), "$1: yunikorn");
  Run run(buildWorld(imported(text + "---\npartitions: [{name: default, queues: [{name: root, submitacl: '*', queues: "
                                     "[{name: default}, {name: research}]}]}]")));
  const World& world = run.finish().world();
  const auto placeholders = [&](std::string_view job) {
    return std::ranges::count_if(world.pods,
                                 [&](const PodInfo& pod) { return pod.placeholder && pod.job == world.jobId(job); });
  };
  CHECK(placeholders("tune") == 4);
  CHECK(placeholders("spark-clicks") == 3);
  const std::vector<Standing> standings = standingsOf(run);
  CHECK(standings.at(world.jobId("tune")).running == 6);
  CHECK(standings.at(world.jobId("spark-clicks")).running == 3);
  CHECK(standings.at(world.jobId("yunikorn-default-autogen")).running == 13);
}

TEST_CASE("a dump goes on from its newest timestamp, with its controllers") {
  const std::string dump = contentsOf("tests/fixtures/dump.yaml");
  Run run(buildWorld(imported(dump)));
  CHECK(formatTimestamp(run.finish().world().start) == "2026-05-01T09:10:10Z");
  CHECK(eventsOf(run, Event::Type::Gone, "crawl") == "crawl-fetch-0@20s");
  CHECK(eventsOf(run, Event::Type::Evict, "web") == "web-85b967bc98-55d5x@1s");
  const std::vector<Standing> standings = standingsOf(run);
  CHECK(standings.at(run.world().jobId("invoices")).running == 3);
  CHECK(standings.at(run.world().jobId("web")).waiting == 1);
  CHECK(standings.at(run.world().jobId("crawl")).waiting == 1);
  CHECK(run.world().jobId("done") == none);
  checkNoted(run.world(), "assumed: Job shop/crawl.*Only its pods");

  CHECK(journalOf(writeScenario(imported(dump))) == journalOf(dump));
  CHECK(journalOf(dump + "---\n" + dump) == journalOf(dump));
  CHECK(formatTimestamp(buildWorld(imported(dump, {.now = parseTimestamp("2026-05-02T00:00:00Z")}))->start) ==
        "2026-05-02T00:00:00Z");
  CHECK_THROWS_AS(imported(dump, {.now = parseTimestamp("2026-05-01T09:00:00Z")}), InputError);
}

TEST_CASE("a bug report is read from its code blocks, whatever they are tagged") {
  Input input;
  input.add(contentsOf("tests/fixtures/report.md"), "pasted");
  CHECK_THROWS_WITH_AS(input.finish({}), doctest::Contains("no nodes. Add the nodes' manifests"), IncompleteInput);
  CHECK_THROWS_WITH_AS(input.finish({.nodes = "2x"}), doctest::Contains("no resources"), InputError);
  Run run(buildWorld(input.finish({.nodes = "2x cpu=8,nvidia.com/gpu=4"})));
  CHECK(standingsOf(run.finish()).at(run.world().jobId("tune")).running == 2);
  CHECK(input.report().read ==
        ImportReport::Counts{{"Deployment", 1}, {"Queue", 2}, {"Volcano Job", 1}, {"Volcano's configuration", 1}});
  checkNoted(run.world(), "ignored: Code block at line 65");
}

TEST_CASE("nothing but what affects scheduling is kept") {
  for (const char* file : {"workloads.yaml", "report.md", "dump.yaml"}) {
    const std::string text = contentsOf(std::string("tests/fixtures/") + file);
    REQUIRE(text.contains("not-a-real-secret"));
    CHECK_FALSE(writeScenario(imported(text, {.preset = "capacity", .nodes = "cpu=1"})).contains("not-a-real-secret"));
  }
}

TEST_CASE("what cannot be read gets its cause and its mend") {
  const std::string node = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\n";
  checkRefused(node + node, "^in.yaml:\\d: .*\"---\" between two objects");
  checkRefused(node + "actions: allocate\n", "configuration runs into this object");
  checkRefused("actions: allocate\n---\nactions: enqueue\n",
               "^in.yaml:3: There is already a scheduler configuration, at in.yaml:1");
  checkRefused("Name:         a\nLabels:       <none>\n", "^in.yaml:1: .*kubectl describe.*-o yaml");
  checkRefused("```\nName:         a\nLabels:       <none>\n```", "^in.yaml:2: .*kubectl describe");
  checkRefused("{{- if .Values.on }}\n" + node + "{{- end }}\n", "^in.yaml:1: .*helm template");
  checkRefused("apiVersion: v1\nkind: Node\nmetadata:\n  name: a-{{ $name }}\n", "^in.yaml:4: .*helm template");
  checkRefused("See:\n\n" + node + "\n```\nactions: allocate\n```\n", "^in.yaml:3: .*prose");
  checkRefused("Text\n\n```yaml\n\n" + node + "status: {capacity: {cpu: 1x}}\n```\n", "^in.yaml:8: .*cpu.*1x");
  checkRefused(node + "status: {capacity: {memory: 9Ei}}", "memory, \"9Ei\", is too large");
  checkRefused("actions: allocate\n---\n" +
                   std::regex_replace(volcanoJob(""), std::regex("replicas: 1"), "replicas: 2000000000"),
               "limit is 1000000");
}

TEST_CASE("JSON values in a row are read as kubectl reads them") {
  const std::string node = R"({"kind": "Node", "metadata": {"name": "N"}})";
  CHECK(
      imported(node + "\n" + std::regex_replace(node, std::regex("\"N\""), "\"M\""), {.preset = "helm"}).nodes.size() ==
      2);
}

TEST_CASE("valid YAML that says the wrong thing is pointed out") {
  const auto with = [](const std::string& plugins, const std::string& rest = "") {
    return worldOf("actions: allocate\ntiers: [{plugins: [" + plugins + "]}]\n" + rest);
  };
  checkNoted(*with("{name: gang, enableReclaimabel: false}"), "Did you mean \"enableReclaimable\"");
  checkNoted(*with("{name: overcommit, overcommit-factor: 2}"), "belongs under \"arguments\"");
  checkNoted(*with("{name: proportion}, {name: capacity}"), "Both proportion and capacity");
  checkNoted(*with("{name: proportion}", queue("a", "deserved: {cpu: 1}")), "Queue a, deserved: Proportion ignores it");
  checkNoted(*with("{name: capacity}", queue("a", "deserve: {cpu: 1}")), "spec.deserve: .*Did you mean \"deserved\"");
  checkNoted(*with("{name: gang}", volcanoJob("minAvaliable: 1")), "Did you mean \"minAvailable\"");
}

TEST_CASE("admission refuses a written object at its step, and takes a stored one as it is") {
  const std::string nested = queue("top", "deserved: {cpu: 4}, capability: {cpu: 6}") + queue("leaf", "parent: top");
  const auto checkStep = [](const std::string& text, const std::string& pattern) {
    const std::string journal = journalOf(writeScenario(*underCapacity(text)->scenario));
    CHECK_MESSAGE(std::regex_search(journal, std::regex("Admission refuses the " + pattern)), pattern);
  };
  checkStep(volcanoJob("queue: defualt"), "Job j. There is no queue .*Did you mean");
  checkStep(nested + volcanoJob("queue: top"), "Job j. .*only a leaf");
  checkStep(volcanoJob("minAvailable: 2"), "Job j. .*has only 1");
  checkStep(volcanoJob("", "{requests: {nvidia.com/gpu: 1}}"), "Job j. .*must have a limit");
  checkStep(volcanoJob("policies: [{event: Evicted, action: RestartJob}]"), "Job j. A policy cannot have the event");
  checkStep(queue("root", "capability: {cpu: 1}"), "Queue root");
  checkStep(queue("a", "guarantee: {resource: {cpu: 1}}"), "Queue a. .*deserved must be at least");
  checkStep(nested + queue("b", "parent: top, capability: {cpu: 7}"),
            "Queue b. Its capability is above the 6 CPU of top");
  checkStep(nested + queue("b", "parent: top, deserved: {memory: 1Gi}"), "Queue b. The children of top");
  checkStep("kind: Pod\nmetadata: {name: p}\nspec: {priorityClassName: gold, containers: [{}]}",
            "Pod p. There is no PriorityClass");

  Run run(underCapacity(volcanoJob("queue: nowhere")));
  REQUIRE(run.finish().events().size() == 2);
  CHECK(run.events().back().type == Event::Type::Reject);
  CHECK(run.events().back().time == std::chrono::seconds(9));
  CHECK(underCapacity(queue("leaf", "parent: top") + queue("top", "") + volcanoJob("queue: leaf"))->refusals.empty());
  CHECK(underCapacity(std::string(queueHead) + "metadata: {name: a, creationTimestamp: 2026-01-01T00:00:00Z}\n"
                                               "spec: {guarantee: {resource: {cpu: 1}}}")
            ->refusals.empty());
}

TEST_CASE("a line describes nodes, which take the names that running pods give") {
  const std::vector<Node> pools = nodesFromLine("2 x cpu=32, label:pool=fast; 8 GPU, 64Gi", {});
  REQUIRE(pools.size() == 2);
  CHECK((pools[0].count == 2 && pools[0].labels == Labels{{"pool", "fast"}}));
  CHECK(pools[1].size == parseResources("gpu=8,memory=64Gi"));
  const Scenario running{.pods = {{.node = "east"}, {.node = "west"}}};
  CHECK(nodesFromLine("2x cpu=1", running).back().name == "west");
  CHECK_THROWS_AS(nodesFromLine("1x cpu=1", running), InputError);
  CHECK_THROWS_AS(nodesFromLine("99999999999x cpu=1", {}), InputError);
}

TEST_CASE("a trace is read by its own headings, a mapping or a preset") {
  const auto jobsOf = [](const std::string& text, const char* columns = "") {
    Input input;
    input.columns = columns;
    input.add(text, "trace.csv");
    return input.finish({.preset = "capacity", .nodes = "cpu=1"}).jobs;
  };
  const std::vector<Job> jobs = jobsOf(contentsOf("tests/fixtures/trace.csv"));
  REQUIRE(jobs.size() == 3);
  CHECK((jobs[1].at == std::chrono::minutes(10) && jobs[1].duration == Time(90'500) && jobs[1].queue == "product"));
  CHECK(jobs[1].requests == parseResources("cpu=0.5,memory=2Gi,gpu=1"));
  CHECK(jobsOf("Jobs of March\n\nID;Took;RAM;Note\n\"a\";00:01:30;1,5;\"x;\ny\"\n",
               "name=id,duration=took,memory=ram:Gi") == jobsOf("name,duration,memory\na,90,1536Mi\n"));
  const std::vector<Job> openb = jobsOf(
      "name,cpu_milli,memory_mib,num_gpu,gpu_milli,creation_time,deletion_time,scheduled_time\n"
      "a,1500,1024,1,460,10,100,30\nb,1000,0,0,0,20,50,\n");
  CHECK((openb[0].duration == std::chrono::seconds(70) &&
         openb[0].requests == parseResources("cpu=1.5,memory=1Gi,gpu=1")));
  CHECK((!openb[1].duration && openb[1].deleteAt == std::chrono::seconds(50)));
  CHECK_THROWS_WITH(jobsOf("name,memory\na,16\n"),
                    doctest::Contains("trace.csv:2: \"memory\" should be an amount of memory with its unit"));
  CHECK_THROWS_WITH(jobsOf("cpu,at\n1,2026-03-01 09:00:00\n1,3026-03-01 09:00:00\n"),
                    doctest::Contains("trace.csv:3: This job is more than 291 years after the first, on line 2"));
  CHECK_THROWS_WITH(jobsOf("cpu,at,end\n1,2026-03-01 09:00:00,9999-12-31 00:00:00\n"),
                    doctest::Contains("within 291 years"));
  CHECK_THROWS_WITH(jobsOf("cpu,duration\n1,2026-03-01 09:00:00\n"), doctest::Contains("a length of time"));
  CHECK_THROWS_WITH(jobsOf("name;cpu\na;1,000\n"), doctest::Contains("cannot be misread"));
  CHECK_THROWS_WITH(jobsOf("name,cpu\na,1,5\n"), doctest::Contains("trace.csv:2: This row has 3 cells"));
  CHECK_THROWS_WITH(jobsOf("id,cores\na,1\n", "cpu=core"), doctest::Contains("Did you mean \"cores\""));
}

}  // namespace fairground::test
