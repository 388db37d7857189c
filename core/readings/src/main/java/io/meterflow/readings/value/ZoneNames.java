package io.meterflow.readings.value;

import io.meterflow.runtime.BadInputException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Zones as a file names them. A short name with several meanings has that of the file's zone. */
public final class ZoneNames {
  /**
   * What a short name means in some part of the world.
   *
   * @param zones a regular expression for the IDs of the zones there
   */
  private record Regional(String name, double hours, String zones) {
    int seconds() {
      return (int) (hours * 3600);
    }

    boolean holdsIn(ZoneId zone) {
      return zone.getId().matches(zones)
          || zone.normalized().equals(ZoneOffset.ofTotalSeconds(seconds()));
    }
  }

  private static final String AMERICA = "(America|US|Canada|Mexico)/.*|[CEMP]ST\\d[CEMP]DT";
  private static final String AUSTRALIA = "Australia/.*";
  private static final String CUBA = "America/Havana|Cuba";

  /** Of those that hold in a zone, the last counts. */
  private static final List<Regional> REGIONAL =
      List.of(
          new Regional("cst", -6, AMERICA),
          new Regional("cst", -5, CUBA),
          new Regional("cst", 8, "Asia/(Shanghai|Chongqing|Harbin|Urumqi|Taipei|Maca[ou])|PRC"),
          new Regional("cst", 9.5, AUSTRALIA),
          new Regional("cdt", -4, CUBA),
          new Regional("cdt", 10.5, AUSTRALIA),
          new Regional("est", 10, AUSTRALIA),
          new Regional("edt", 11, AUSTRALIA),
          new Regional("pst", 8, "Asia/Manila"),
          new Regional("pst", 5, "Asia/Karachi"),
          new Regional("mst", 8, "Asia/(Kuala_Lumpur|Kuching)"),
          new Regional("bst", 6, "Asia/(Dhaka|Dacca)"),
          new Regional("ist", 1, "Europe/Dublin|Eire"),
          new Regional("ist", 2, "Asia/(Jerusalem|Tel_Aviv)|Israel"),
          new Regional("ist", 5.5, "Asia/(Kolkata|Calcutta)"));

  /** What short names mean anywhere else, in seconds. CST and IST have no such usual meaning. */
  private static final Map<String, Integer> USUAL = new HashMap<>();

  static {
    add(0, "utc gmt z wet");
    add(1, "cet mez bst west");
    add(2, "cest mesz eet");
    add(3, "eest");
    add(10, "aest");
    add(11, "aedt");
    add(12, "nzst");
    add(13, "nzdt");
    add(-4, "edt");
    add(-5, "est cdt");
    add(-6, "mdt");
    add(-7, "mst pdt");
    add(-8, "pst");
  }

  /** Gives every short name one of its meanings. It serves to tell whether a text is a time. */
  public static final ZoneNames ANY = anyMeaning();

  private final Map<String, Integer> offsets = new HashMap<>(USUAL);
  private final String file;

  /** For the file of that name, whose zone may not be known. */
  public ZoneNames(String file, Optional<ZoneId> zone) {
    this.file = file;
    for (Regional meaning : REGIONAL) {
      if (zone.filter(meaning::holdsIn).isPresent()) {
        offsets.put(meaning.name, meaning.seconds());
      }
    }
  }

  private static ZoneNames anyMeaning() {
    ZoneNames names = new ZoneNames("", Optional.empty());
    REGIONAL.forEach(meaning -> names.offsets.putIfAbsent(meaning.name, meaning.seconds()));
    return names;
  }

  private static void add(int hours, String names) {
    Stream.of(names.split(" ", -1)).forEach(name -> USUAL.put(name, hours * 3600));
  }

  /**
   * The seconds of a short name in lower case, or null for another word. Throws if it is ambiguous.
   */
  @Nullable Integer offset(String name) {
    Integer offset = offsets.get(name);
    if (offset == null && isRegional(name)) {
      throw new BadInputException(
          name.toUpperCase(Locale.ROOT)
              + " in "
              + file
              + " is the name of several zones. Say where it is meant with --zone or"
              + " input.time.zone, such as America/Chicago or Asia/Shanghai for CST, and"
              + " Asia/Kolkata or Europe/Dublin for IST.");
    }
    return offset;
  }

  private static boolean isRegional(String name) {
    return REGIONAL.stream().anyMatch(meaning -> meaning.name.equals(name));
  }

  /** The seconds of the short name in a time's text, if it has one with several meanings. */
  public Optional<Integer> regionalOffset(String time) {
    return Stream.of(StringUtils.splitByCharacterType(time.toLowerCase(Locale.ROOT)))
        .filter(ZoneNames::isRegional)
        .findFirst()
        .map(this::offset);
  }

  /** Reads a short name, an offset such as UTC+1 or -05:00, or a name such as Europe/Paris. */
  public Optional<ZoneId> parse(String text) {
    Integer offset = offset(text.toLowerCase(Locale.ROOT));
    try {
      return Optional.of(offset == null ? ZoneId.of(text) : ZoneOffset.ofTotalSeconds(offset));
    } catch (DateTimeException unknown) {
      return Optional.empty();
    }
  }
}
