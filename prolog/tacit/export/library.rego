# What the rules of policy.rego call. A field that is left out, or cannot be read, is "".
package tacit

import rego.v1

knowledge := data.tacit.facts

request := {field: name(object.get(input, field, null)) |
	some field in ["subject", "action", "target", "resource", "purpose"]
}

name(value) := object.get(knowledge.spellings, value, value) if is_string(value)

else := json.marshal(value) if type_name(value) in {"number", "boolean"}

else := ""

absent(field) if object.get(input, field, null) in {null, ""}

# Classes

classes(member) := {member} | graph.reachable(knowledge.parents, {member})

is_a(member, class) if {
	member != ""
	class in classes(member)
}

may_be_a(member, class) if "" in {member, class}

may_be_a(member, class) if class in classes(member)

same(one, other) if {
	one != ""
	one == other
}

may_be_same(one, other) if "" in {one, other}

may_be_same(one, other) if one == other

# Tables, each labelled with the goal that it stands for

listed(label, member) if knowledge.sets[label][member]

keys(label, member) := {key | some key in found} if {
	found := object.get(knowledge.keys[label].rows, member, knowledge.keys[label].otherwise)
}

meets(these, those) if count(these & those) > 0

within(these, those) if count(these - those) == 0

# Places and times

inside(cuboid) if {
	in_box(knowledge.cuboids[cuboid].box)
	in_week(knowledge.cuboids[cuboid].minutes)
}

may_be_inside(cuboid) if {
	may_be_in_box(knowledge.cuboids[cuboid].box)
	may_be_in_week(knowledge.cuboids[cuboid].minutes)
}

degrees(value, most) := number if {
	type_name(value) in {"number", "string"}
	number := to_number(value)
	abs(number) <= most
}

position := {"lat": degrees(input.lat, 90), "lon": degrees(input.lon, 180)}

in_box(box) if box == "anywhere"

in_box(box) if {
	box.south <= position.lat
	position.lat <= box.north
	in_longitudes(box)
}

in_longitudes(_) if abs(position.lat) == 90

in_longitudes(box) if between_meridians(box, position.lon)

in_longitudes(box) if {
	abs(position.lon) == 180
	between_meridians(box, 0 - position.lon)
}

between_meridians(box, lon) if {
	box.west <= lon
	lon <= box.east
}

between_meridians(box, lon) if {
	box.west > box.east
	true in {box.west <= lon, lon <= box.east}
}

may_be_in_box(_) if not position

may_be_in_box(box) if in_box(box)

parsed(zone_layouts) := instants[0] if {
	text := replace(input.time, " ", "T")
	instants := [time.parse_ns(concat("", ["2006-01-02T15:04", seconds, zone]), text) |
		some seconds in [":05", ""]
		some zone in zone_layouts
	]
}

# A time with no offset is already on the policy's clock.
clock := [parsed(["Z07:00", "Z0700", "Z07"]) + (knowledge.offset * 1000000000), knowledge.zone]

wall_clock := clock if clock

else := [parsed([""]), "UTC"]

days := {"Monday": 0, "Tuesday": 1, "Wednesday": 2, "Thursday": 3, "Friday": 4, "Saturday": 5, "Sunday": 6}

week_minute := ((days[time.weekday(wall_clock)] * 1440) + (shown[0] * 60)) + shown[1] if {
	shown := time.clock(wall_clock)
}

in_week(minutes) if minutes == "always"

in_week(minutes) if {
	some [from, to] in minutes
	from <= week_minute
	week_minute < to
}

may_be_in_week(_) if not week_minute

may_be_in_week(minutes) if in_week(minutes)
