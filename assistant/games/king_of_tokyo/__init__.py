"""King of Tokyo: two to six monsters, their dice and the 66 Power Cards."""
