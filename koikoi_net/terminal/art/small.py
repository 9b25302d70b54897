"""The small deck, 8 by 10 pixels a card, in the letters of `palette.INKS`."""

MONTHS = (
    # 1. Pine: crane and sun, poetry ribbon, chaff, chaff
    """
    uuuuurru  ........  ...gg...  ........
    uuuurrrr  .g.rrr..  ..gGGg..  ....gg..
    uruurrrr  gGgryr..  .gGGGGg.  ...gGGg.
    kwuuurru  GGGryr..  ....d...  ..gGGGGg
    u#uuuuuu  .d.rrr..  .g..d.g.  .g..d...
    u#wwwwuu  .d.ryr.g  gGg.dgGg  gGg.d...
    uwwwww#u  g..rrrgG  GGGddGGG  GGGGd.g.
    guwww###  Gg.rrr.d  ...d....  ....dgGg
    Ggukuuug  GGg..ggG  .g.dd.g.  .g.dd...
    GGGkGGGG  GGGGGGGG  GGGGGGGG  GGGGGGGG
    """,
    # 2. Plum: warbler, poetry ribbon, chaff, chaff
    """
    ......r.  .r......  .....r..  ..r.....
    .....ryr  ryrrrr..  .r..ryr.  .ryr..r.
    .JJJ..r.  .r.ryr..  ryr..r..  ..r...#.
    o#JJ..#.  .#.ryr..  .r..#...  ...#.#..
    .yJJG...  .#.rrr..  ..#.#...  .r..##..
    .yyJGGJ.  r#.ryr..  ..##..r.  ryr..#.r
    ..yyy.GG  .#.rrr..  ..#..ryr  .r####..
    .###n##.  .#.rrrr.  .#####r.  ...r.##.
    .r...#..  .####ryr  .#......  ..ryr.#.
    ryr...r.  .#....r.  ##..r...  ...r..##
    """,
    # 3. Cherry: curtain, poetry ribbon, chaff, chaff
    """
    pPp.pPpp  pPp....p  pPp..pp.  ....pPp.
    PwPpPwPp  PwPrrr.P  PwPdpPPp  .pp.PwPp
    pPp.pPp.  pPpryr.p  pPp.dpp.  pPPdpPp.
    .p.d.p..  .d.ryr..  ....d...  .ppd....
    yyyyyyyy  .p.rrr..  ..pPpd..  ..d..pPp
    vvvyyvvv  pP.ryr..  ..PwPd.p  ..dddPwP
    rwrwwrwr  .p.rrrPp  ..pPpd..  p.d..pPp
    rwrwwrwr  d..rrrwP  pp...d..  ..d.....
    rwrwwrwr  .pP..pPp  Pp..dd..  .dd.pP..
    .p....p.  ..p.....  ....dd.p  .dd.pp..
    """,
    # 4. Wisteria: cuckoo, red ribbon, chaff, chaff
    """
    eggeegge  eggeegge  eggeegge  geeggeeg
    lv...rr.  lv.rrrgl  lv.eg.lv  .eg..ge.
    vl..rr..  vl.rrr.v  vl.lv.vl  .lv..lv.
    l.k..rr.  lv.rrr.l  lv.vl.lv  .vl..vl.
    ..kk....  vl.rrr.v  vl.lv.v.  .lv..lv.
    okkk....  lv.rrr.l  .v.vl.l.  .vl..vl.
    .yykkkk.  v..rrr.v  .l.lv...  ..v..lv.
    ...kk..l  l..rrr..  ...v....  ..l..vl.
    l...kk.v  v......l  ...l....  .....v..
    v......l  ........  ........  ..l..l..
    """,
    # 5. Iris: bridge, red ribbon, chaff, chaff
    """
    .b....b.  ........  ...b....  .....b..
    bBb..bBb  .b.rrr..  ..bBb...  ....bBb.
    ByB..ByB  bBbrrr..  .bByBb..  ..b.ByB.
    .g.g..g.  ByBrrr..  .B.g.B..  .bBb.g..
    cgcgoyoy  .g.rrr..  .b.g.b.g  .ByB.g.e
    cccyoyoy  .g.rrr.g  g..g...g  ..g..g.e
    oyoyonnn  .g.rrreg  g..g.e.g  e.g.eg.e
    nnnnncdc  gg.rrreg  ge.g.eg.  e.g.ege.
    cdcdccdc  eg.g.geg  .gegeeg.  .eg.ege.
    bdbdbccb  egeg.geg  .gegegg.  .eggegeg
    """,
    # 6. Peony: butterflies, blue ribbon, chaff, chaff
    """
    yy.yy...  ........  ..hhhh..  .hh...gG
    yo#oy...  hh.bbb..  .hPPPPh.  .hh..gGG
    .y.yb.b.  Pyhbbb..  hPhyyhPh  .gGd.d..
    ....b#b.  hPhbbb..  hPPyyPPh  ..hhhh..
    .....b..  gh.bbb.g  .hhPPhh.  .hPPPPh.
    .hhhh...  Gg.bbb.G  gGghhgGg  hPhyyhPh
    hPPPPh..  G..bbbh.  GG.d..GG  hPPyyPPh
    hPyyPh.g  ...bbbyh  ...d.hh.  .hhPPhh.
    ghPPhggG  gG..hPPh  gG.d.hh.  gGghhgGg
    GGhhGGGG  GGgGGhhG  GGGdgGG.  GG..d.GG
    """,
    # 7. Bush clover: boar, red ribbon, chaff, chaff
    """
    .jjR.jjR  .jj.....  ...jjR..  ........
    jR.jRj..  jR.rrr.R  ..jR.jR.  ..Rjj...
    R.....R.  R..rrr.j  .jR...j.  .Rj.Rj..
    ..d.dd..  .R.rrr.R  .j....R.  .j...Rj.
    ..dnnnd.  j..rrr..  .j.jjR..  .R....j.
    .n#nnnnd  jR.rrr.R  .jjR.jR.  ...Rj.jR
    Pnnnnnn.  j..rrr.j  .j....j.  ..Rj.jj.
    .wddddd.  jR.rrrRj  .j....R.  .Rj...j.
    ..d...d.  j..R.j.R  Rj.R....  .j..R.j.
    jR.jRj.R  jjj.jR..  .jj.....  .R...jj.
    """,
    # 8. Pampas grass: moon, geese, chaff, chaff
    """
    rrrrrrrr  qqqq#q#q  cccccccc  cccccccc
    rrrwwrrr  qqqqq#qq  cccccccc  ccwwcccc
    rrwwwwrr  #q#qqqqq  cccccccc  cwwwwccc
    rrwwwwrr  q#qq#q#q  cccccccc  cccccccc
    rrrwwrrr  qqqqq#qq  ckkkcccc  cccccccc
    rrrrrrrr  qqqqqqqq  kkkkkkcc  cccckkkc
    rrkkkrrr  qqkkkqqq  kkzkkkkk  cckkkkkk
    kkkkkkkr  kkkkkkkq  kskkkkzk  kkkkkzkk
    kkskkskk  kkskkskk  kskzkskk  kzkkkksk
    kskkskks  kskkskks  kkskkskk  kkskzksk
    """,
    # 9. Chrysanthemum: sake cup, blue ribbon, chaff, chaff
    """
    .y...yy.  .y......  ..yyy...  .y....gG
    yoy.yooy  yoybbb..  .yyoyy..  yoy..gGG
    .ygG.yy.  yoybbb..  .yonoy..  .y..yyy.
    ........  .y.bbb..  .yyoyy..  .g.yyoyy
    mmmmmmmm  .g.bbb..  ..yyy.y.  Gg.yonoy
    rrryyrrr  Gg.bbb..  Gg.g.yoy  .g.yyoyy
    .rrrrrr.  .g.bbby.  GGgg..y.  .g..yyy.
    ...mm...  .gGbbboy  ...g.g..  .gg..g..
    ccmmmmcc  .g..yooy  .Ggggg.G  GGg.ggGg
    bcbccbcb  .g.Ggyy.  GG.g.GGg  G.ggg.GG
    """,
    # 10. Maple: deer, blue ribbon, chaff, chaff
    """
    .d.d..r.  .r......  ..r.....  .....o..
    ..d..rrr  rrrbbb..  r.r.r...  ...o.o.o
    .nn...r.  .r.bbb..  .rrr....  ....ooo.
    #nn..o..  .d.bbb..  rrrrr...  ...ooooo
    ..n.....  ...bbb..  ..d.....  ..r..d..
    ..nnnnn.  .o.bbb..  .....o..  r.r.r...
    ..ntntn.  ooobbb..  ...o.o.o  .rrr..o.
    ..nnnnn.  .o.bbbr.  .r..ooo.  rrrrrooo
    ..d...d.  .d...rrr  rrrooooo  ..d...o.
    r.d.o.d.  ......r.  .r...d..  ........
    """,
    # 11. Willow: rain man, swallow, red ribbon, lightning
    """
    ge....eg  gegegege  gegegege  #kk#yy#k
    e.yyy..e  e.g..#.g  g.errr.e  kkryykkk
    .yyoyy.g  g...##.e  e.grrr.g  rryyrrr#
    nnnnnnne  ...##...  g.errr.e  #ryyyyrr
    ..#.d..g  y###..#.  e.grrr.g  rrrryyrr
    ..t.d...  .ry###..  g..rrr.e  rrryyr#r
    .rrrt...  ...##.#.  e..rrr.g  rrryrrrr
    .rrr....  g...##..  g..rrr.e  ##yrrr##
    .mmm..g.  e....#.g  ........  y#rrrr#y
    c#c#cbgg  g.e....e  cbccbccb  ##kkkk##
    """,
    # 12. Paulownia: phoenix, chaff, chaff, chaff
    """
    mrrmmmym  ...l....  ........  .....l..
    myymmyom  l..v..l.  ....l...  ..l.lvl.
    oyymyomc  v.lvl.v.  .l..v..l  .lvl.v..
    mmymyocb  l..v..l.  .v.lvl.v  ..v.lvl.
    wmyyyobm  .d.d.d..  .l..v..l  .lvl.d..
    ywyyyome  GGGGGGG.  ..d.d.d.  ..d.GGG.
    moyyoeem  GgGgGgGy  .GGGGGGG  .GGGGgGG
    lmmymmml  GGGgGGGy  .GgGgGgG  GGgGGGgG
    vGGmmGGv  yGyGyGyy  .GGGgGGG  GgggG.GG
    GGgGGgGG  yyyyyyyy  ..G.G.G.  .GGG....
    """,
)

BACK = """
    mmmrrmmm
    mmrmmrmm
    mrmmmmrm
    rmmuummr
    mmummumm
    mmummumm
    rmmuummr
    mrmmmmrm
    mmrmmrmm
    mmmrrmmm
"""
