from cognate.analysis.classes import worth_listing


def test_the_root_of_a_family_lists_its_members(project, indexed, no_encoder):
    root = project("""
        #- Trace.java
        public interface Trace { void fill(); }
        #- Quiet.java
        public class Quiet implements Trace { public void fill() {} }
        #- Thrown.java
        public class Thrown implements Trace { public void fill() {} }
        #- src/test/Fake.java
        public class Fake implements Trace { public void fill() {} }
    """).root
    found = worth_listing(indexed(root).snapshot, "traces", 8)
    assert {other.label for other in found.related} == {"Quiet", "Thrown"}
