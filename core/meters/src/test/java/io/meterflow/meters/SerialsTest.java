package io.meterflow.meters;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SerialsTest {
  @Test
  void numbersSerialsAsAListOfDistinctOnesWould() {
    Random random = new Random(4);
    Serials serials = new Serials();
    Map<String, Integer> expected = new LinkedHashMap<>();
    for (int round = 0; round < 50_000; round++) {
      String serial =
          "é".repeat(random.nextInt(3))
              + Integer.toString(random.nextInt(9000), 36).substring(random.nextInt(2));
      assertThat(serials.indexOf(serial)).isEqualTo(expected.getOrDefault(serial, -1));
      expected.putIfAbsent(serial, expected.size());
      assertThat(serials.numberOf(serial)).isEqualTo(expected.get(serial));
    }
    assertThat(List.copyOf(serials)).isEqualTo(List.copyOf(expected.keySet()));
  }

  @Test
  void aUserReplacesAnEarlierOne() {
    Users users = new Users();
    assertThat(users.assign("m1", new User("k1", "Zoë"))).isFalse();
    assertThat(users.assign("m2", new User("", ""))).isFalse();
    assertThat(users.assign("m1", new User("k1", "Zoë"))).isFalse();
    assertThat(users.assign("m1", new User("k2", "a longer name"))).isTrue();
    assertThat(users.of("m1")).isEqualTo(new User("k2", "a longer name"));
    assertThat(users.of("m3")).isEqualTo(User.NONE);
    assertThat(users.serials()).containsExactly("m1", "m2");
  }
}
